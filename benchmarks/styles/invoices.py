"""Price a shop's orders and report on its customers, with dataclasses."""

import random
from collections import defaultdict
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Money:
    cents: int
    currency: str = "EUR"

    def __add__(self, other: "Money") -> "Money":
        if other.currency != self.currency:
            raise ValueError(f"cannot add {other.currency} to {self.currency}")
        return Money(self.cents + other.cents, self.currency)

    def times(self, factor: float) -> "Money":
        return Money(round(self.cents * factor), self.currency)


@dataclass
class Product:
    name: str
    category: str
    price: Money
    weight: float
    stock: int = 0


@dataclass(slots=True)
class Line:
    product: Product
    quantity: int
    discount: float = 0

    @property
    def amount(self) -> Money:
        return self.product.price.times(self.quantity * (1 - self.discount))


@dataclass
class Order:
    customer: str
    lines: list[Line] = field(default_factory=list)
    coupon: str | None = None

    def add(self, product: Product, quantity: int) -> None:
        if product.stock < quantity:
            product.stock += 500
        product.stock -= quantity
        self.lines.append(Line(product, quantity, discount=0.1 if quantity >= 5 else 0))

    def shipping(self) -> Money:
        weight = sum(line.product.weight * line.quantity for line in self.lines)
        return Money(495 if weight < 20 else 495 + 30 * int(weight - 20))

    def total(self) -> Money:
        total = Money(0)
        for line in self.lines:
            total += line.amount
        if self.coupon is not None and self.coupon.startswith("SAVE"):
            total = total.times(1 - int(self.coupon[4:]) / 100)
        return total + self.shipping()


@dataclass(order=True)
class Account:
    spent: int = 0
    orders: int = 0
    name: str = ""


CATEGORIES = ["books", "garden", "kitchen", "music", "tools", "toys"]


def make_catalogue(rng: random.Random) -> list[Product]:
    return [
        Product(f"item-{n}", rng.choice(CATEGORIES), Money(rng.randrange(99, 9999)), rng.random())
        for n in range(200)
    ]


def run(scale: int) -> str:
    rng = random.Random(3)
    catalogue = make_catalogue(rng)
    accounts: dict[str, Account] = {}
    by_category: defaultdict[str, int] = defaultdict(int)
    for number in range(4000 * scale):
        if number % 50 == 0:
            index = number // 50 % len(catalogue)
            catalogue[index] = replace(catalogue[index], price=catalogue[index].price.times(1.02))
        order = Order(f"customer-{rng.randrange(500)}", coupon=None if number % 7 else "SAVE15")
        for position in range(1 + number % 8):
            order.add(catalogue[(number * 31 + position * 17) % 200], 1 + (number + position) % 6)
        if order.customer not in accounts:
            accounts[order.customer] = Account(name=order.customer)
        account = accounts[order.customer]
        account.spent += order.total().cents
        account.orders += 1
        for line in order.lines:
            by_category[line.product.category] += line.amount.cents
    best = sorted(accounts.values(), reverse=True)[0]
    return f"{best.name} {best.spent} {best.orders} {sum(by_category.values())}"
