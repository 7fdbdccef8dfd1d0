"""Runs many batches in parallel, and keeps what fails."""

import sys
import textwrap
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from fuzzer import arrays, cases, headers, machine_types, program, threads
from fuzzer.check import Outcome, check


def family_for(settings):
    if settings.header:
        return headers
    if settings.machine_types:
        return machine_types
    if settings.threads:
        return threads
    return arrays if settings.numpy else cases


def generate_all(seed, settings, numbers):
    return [family_for(settings).generate(seed, number) for number in numbers]


def check_numbers(seed, settings, numbers):
    return check(generate_all(seed, settings, numbers), settings)


def run_campaign(seed, numbers, settings, folder, *, jobs=1, batch=50, max_failures=50):
    """Check the seed's cases with those numbers. Each failing one is saved in `folder`."""
    batches = [numbers[start : start + batch] for start in range(0, len(numbers), batch)]
    total = Outcome()
    with ProcessPoolExecutor(jobs) as pool:
        for outcome in pool.map(partial(check_numbers, seed, settings), batches):
            total.add(outcome)
            for failure in outcome.failures:
                path = save(failure, folder / f"seed_{seed}_{failure.case.name}.py")
                print(f"{path}: {failure.summary}", flush=True)
            print(f"{total.cases}/{len(numbers)}, {len(total.failures)} failed", file=sys.stderr)
            if len(total.failures) >= max_failures:
                pool.shutdown(cancel_futures=True)
                break
    return total


def save(failure, path):
    heading = f"This case {failure.summary}. Run it with tests/fuzz/run --replay FILE."
    comment = textwrap.indent(f"{heading}\n{failure.detail}", "# | ", lambda _: True)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"{comment}\n\n{program.render([failure.case])}")
    return path
