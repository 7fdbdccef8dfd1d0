"""A user of geometry.hpp, which is compiled with it, and checked against its stub."""

import array

import geometry


def squared(x: float) -> float:
    v = geometry.Vec3(x, y=0)
    return geometry.dot(v, v)


def survive() -> str:
    try:
        geometry.fail(5)
    except RuntimeError as error:
        return str(error)
    return ""


def use_the_rest(mesh: geometry.Mesh) -> float:
    mesh.matrix[0] = [1, 2, 3]
    mesh.matrix[1][0] = geometry.flat.Vec3().inner.x
    mesh.list = (geometry.Red, geometry.MORE)
    geometry.fill(array.array("i"), geometry.lambda_(from_=1))
    return geometry.sum(mesh.matrix[0]) + geometry.Square().area()
