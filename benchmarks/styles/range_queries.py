"""A programming-contest solution: a segment tree and disjoint sets, kept in global lists."""

N = 1 << 14
MOD = 998_244_353

tree = [0] * (2 * N)
parent = list(range(N))
size = [1] * N
ways = [0] * 2001
seed = 1


def rand(bound: int) -> int:
    global seed
    seed = (seed * 1103515245 + 12345) % 2**31
    return (seed >> 8) % bound


def update(position: int, value: int) -> None:
    position += N
    tree[position] = value
    while position > 1:
        position //= 2
        tree[position] = tree[2 * position] + tree[2 * position + 1]


def query(left: int, right: int) -> int:
    total = 0
    left += N
    right += N
    while left < right:
        if left & 1:
            total += tree[left]
            left += 1
        if right & 1:
            right -= 1
            total += tree[right]
        left >>= 1
        right >>= 1
    return total


def find(x: int) -> int:
    if parent[x] != x:
        parent[x] = find(parent[x])
    return parent[x]


def union(a: int, b: int) -> bool:
    a, b = find(a), find(b)
    if a == b:
        return False
    if size[a] < size[b]:
        a, b = b, a
    parent[b] = a
    size[a] += size[b]
    return True


def count_change(coins: list[int]) -> int:
    for amount in range(len(ways)):
        ways[amount] = 0
    ways[0] = 1
    for coin in coins:
        for amount in range(coin, len(ways)):
            ways[amount] = (ways[amount] + ways[amount - coin]) % MOD
    return ways[-1]


def solve() -> int:
    for i in range(N):
        parent[i] = i
        size[i] = 1
    answer = 0
    for _ in range(12_000):
        kind, a, b = rand(3), rand(N), rand(N)
        if kind == 0:
            update(a, b)
        elif kind == 1:
            answer += query(min(a, b), max(a, b) + 1)
        elif union(a, b):
            answer += size[find(a)]
    return (answer + count_change([1 + rand(200) for _ in range(100)])) % MOD


def run(scale: int) -> str:
    global seed
    seed = 1
    tree[:] = [0] * (2 * N)
    checksum = 0
    for _ in range(2 * scale):
        checksum = (checksum * 131 + solve()) % MOD
    return str(checksum)
