"""An executor for the tests of sweeps."""

from concurrent.futures import Executor, Future


class Immediate(Executor):
    """Runs each chunk as it is submitted, and calls `on_result` when its result is taken."""

    def __init__(self, on_result=lambda executor: None):
        self.sizes, self.taken, self.on_result = [], 0, on_result

    def submit(self, function, *arguments):
        self.sizes.append(arguments[2])
        future, value = Future(), function(*arguments)

        def result(timeout):
            self.on_result(self)
            self.taken += 1
            return value

        future.set_result(value)
        future.result = result
        return future
