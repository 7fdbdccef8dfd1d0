"""unittest_outcomes.py MODULE OUTPUT: runs a module's tests, and writes how each one ended."""

import importlib
import json
import sys
import unittest


class Result(unittest.TextTestResult):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.outcomes = {}

    def startTest(self, test):
        super().startTest(test)
        self.outcomes[test.id()] = "did not finish"

    def addSuccess(self, test):
        super().addSuccess(test)
        self.outcomes[test.id()] = "passed"

    def details(self):
        """The outcomes, with the skip's reason or the traceback for each test that did not pass."""
        problems = self.skipped + self.expectedFailures + self.failures + self.errors
        # A subtest stands for the test that it is in.
        texts = {getattr(test, "test_case", test).id(): text for test, text in problems}
        return texts | {
            name: outcome
            for name, outcome in self.outcomes.items()
            if outcome == "passed" or name not in texts
        }


if __name__ == "__main__":
    name, output = sys.argv[1:]
    tests = unittest.defaultTestLoader.loadTestsFromModule(importlib.import_module(name))
    # If a test brings the process down, the last line on standard error names it.
    result = unittest.TextTestRunner(resultclass=Result, verbosity=2).run(tests)
    specs = {name: getattr(module, "__spec__", None) for name, module in list(sys.modules.items())}
    origins = {name: spec.origin for name, spec in specs.items() if spec}
    with open(output, "w") as file:
        json.dump({"outcomes": result.details(), "origins": origins}, file)
