"""Train a small neural network, whose weights are lists in the fields of its layers."""

import math
import random


def sigmoid(x: float) -> float:
    return 1 / (1 + math.exp(-x))


class Layer:
    def __init__(self, inputs: int, outputs: int, rng: random.Random) -> None:
        self.weights = [[rng.uniform(-1, 1) for _ in range(inputs)] for _ in range(outputs)]
        self.biases = [0.0] * outputs
        self.inputs = [0.0] * inputs
        self.outputs = [0.0] * outputs

    def forward(self, inputs: list[float]) -> list[float]:
        self.inputs = inputs
        for i, row in enumerate(self.weights):
            total = self.biases[i]
            for j in range(len(row)):
                total += row[j] * inputs[j]
            self.outputs[i] = sigmoid(total)
        return self.outputs

    def backward(self, errors: list[float], rate: float) -> list[float]:
        passed_back = [0.0] * len(self.inputs)
        for i in range(len(self.outputs)):
            delta = errors[i] * self.outputs[i] * (1 - self.outputs[i])
            for j in range(len(self.inputs)):
                passed_back[j] += delta * self.weights[i][j]
                self.weights[i][j] -= rate * delta * self.inputs[j]
            self.biases[i] -= rate * delta
        return passed_back


class Network:
    def __init__(self, sizes: list[int], rng: random.Random) -> None:
        self.layers = [Layer(a, b, rng) for a, b in zip(sizes, sizes[1:])]

    def predict(self, values: list[float]) -> list[float]:
        for layer in self.layers:
            values = layer.forward(values)
        return values

    def train(self, sample: list[float], target: list[float], rate: float = 0.5) -> float:
        errors = [got - wanted for got, wanted in zip(self.predict(sample), target)]
        loss = sum(error * error for error in errors)
        for layer in reversed(self.layers):
            errors = layer.backward(errors, rate)
        return loss


def bits(number: int, count: int) -> list[float]:
    return [float(number >> place & 1) for place in range(count)]


def run(scale: int) -> str:
    """Learn to add two four-bit numbers."""
    rng = random.Random(11)
    network = Network([8, 24, 16, 5], rng)
    examples = [(bits(a, 4) + bits(b, 4), bits(a + b, 5)) for a in range(16) for b in range(16)]
    loss = 0.0
    for _ in range(2 * scale):
        loss = 0.0
        for sample, target in examples:
            loss += network.train(sample, target)
    right = 0
    for sample, target in examples:
        right += [round(value) for value in network.predict(sample)] == target
    return f"{loss:.6f} {right}"
