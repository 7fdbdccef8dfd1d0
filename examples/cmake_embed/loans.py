"""Works out the life of a loan."""


def months_to_repay(debt: float, yearly_rate: float, payment: float) -> int:
    if payment <= debt * yearly_rate / 12:
        raise ValueError(f"{payment:.2f} a month does not cover the interest")
    months = 0
    while debt > 0:
        debt += debt * yearly_rate / 12 - payment
        months += 1
    return months
