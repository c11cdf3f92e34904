"""Times work by the wall, or by CPU time where the machine is busy."""

import time


def cpu_clock(server):
    """Returns a clock of the CPU time of this process, the server, its workers and their forks."""
    workers = server.workers()
    # Linux numbers the CPU clock of a process so.
    clocks = [~process.pid << 3 | 2 for process in (server.process, *workers)]

    def now():
        forks = (worker.cpu_times() for worker in workers)
        ended = sum(each.children_user + each.children_system for each in forks)
        return time.process_time() + sum(map(time.clock_gettime, clocks)) + ended

    return now


def timed(work, clock):
    start = clock()
    work()
    return clock() - start
