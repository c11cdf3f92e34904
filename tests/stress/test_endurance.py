"""Ten million sections and 20,000 worker jobs, in ten rounds."""

from collections import Counter

import psutil
import pytest
from harness import load, wait_until

pytestmark = pytest.mark.stress

ROUNDS = 10
EACH_ROUND = {
    "section": ["--calls=100000"],
    "batch": ["--calls=1800", "--concurrency=8"],
    "step": ["--calls=2000", "--concurrency=8"],
    "part": ["--calls=2000", "--concurrency=8"],
}
# By the end of the second round the allocators have grown to fit the load.
SETTLED = 1
MOST_GROWTH_MIB = 3


def test_memory_descriptors_and_processes_stay_flat(programs, start_server):
    done, server_mib, worker_mib = Counter(), [], []
    with start_server() as server:
        workers, descriptors = server.workers(), server.descriptors()
        print("\n  sections  worker jobs  server MiB  worker MiB  descriptors  threads")
        for seed in range(ROUNDS):
            for mix, size in EACH_ROUND.items():
                flags = f"--mix={mix}", *size, "--rejections=5", f"--seed={seed}", "--max-failed=0"
                report = load(programs, server.endpoint, *flags, timeout=600)
                assert report["passed"], report
                done["sections"] += report["sections"]
                done["jobs"] += report["calls"] if mix == "part" else 0
            wait_until(lambda: server.descriptors() <= descriptors)
            server_mib.append(server.memory_mib())
            worker_mib.append(max(worker.memory_info().rss for worker in workers) / 2**20)
            print(
                f"{done['sections']:10}{done['jobs']:13}{server_mib[-1]:12.1f}"
                f"{worker_mib[-1]:12.1f}{server.descriptors():13}"
                f"{psutil.Process(server.process.pid).num_threads():9}"
            )
            assert set(workers) <= set(server.workers())  # The spare may have joined them.
            assert [worker.num_fds() for worker in workers] == [4] * len(workers)
        print(f"The server's peak: {server.memory_mib('VmHWM'):.1f} MiB")

    assert done["sections"] >= 10_000_000
    assert done["jobs"] >= 20_000
    for sizes in (server_mib, worker_mib):
        assert max(sizes[SETTLED:]) < sizes[SETTLED] + MOST_GROWTH_MIB
