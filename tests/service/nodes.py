"""Pipes, devices and faults for the tests of writing files. Each node is in a test's folder."""

import os
import stat
import struct
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

ACCESS_LIST = "system.posix_acl_access"
NULL, FULL = os.makedev(1, 3), os.makedev(1, 7)  # These are Linux's device numbers.


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


def users_file(path, mode=0o644):
    path.write_bytes(b"mine")
    path.chmod(mode)
    return path


@contextmanager
def pipe_at(path, most_bytes=-1):
    """Makes a named pipe, and yields a future that has what was read once the block has ended."""

    os.mkfifo(path)
    node = os.open(path, os.O_PATH)
    same_pipe = f"/proc/self/fd/{node}"  # This still leads there if the program replaces the pipe.

    def read():
        with open(same_pipe, "rb") as pipe:
            return pipe.read(most_bytes)

    with ThreadPoolExecutor(1) as pool:
        received = pool.submit(read)
        try:
            yield received
        finally:
            while not received.done():  # The reader still waits if no writer came.
                os.close(os.open(same_pipe, os.O_RDWR))
            os.close(node)
    assert path.is_fifo()


def device_at(path, number):
    try:
        os.mknod(path, stat.S_IFCHR | 0o666, number)
        os.close(os.open(path, os.O_WRONLY))
    except PermissionError:
        pytest.skip("this user cannot make a device in a temporary folder")
    return path


def share_with_another_user(path):
    """Gives the file a POSIX access list, as `setfacl -m u:1234:r` would, and returns it."""
    entries = [(0x01, 6, -1), (0x02, 4, 1234), (0x04, 0, -1), (0x10, 4, -1), (0x20, 0, -1)]
    access_list = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *each) for each in entries)
    try:
        os.setxattr(path, ACCESS_LIST, access_list)
    except OSError:
        pytest.skip("the temporary folder has no access lists")
    return access_list


def faults(programs, **variables):
    """Returns the environment that preloads file_faults.cc."""
    library = programs.parent / "tests/libfile_faults.so"
    assert library.exists()
    return {"LD_PRELOAD": str(library)} | {f"FAULT_{k}": str(v) for k, v in variables.items()}
