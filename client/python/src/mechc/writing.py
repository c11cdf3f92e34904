"""Writes a set of files whole, or leaves every old one as it was."""

import errno
import os
import shutil
import signal
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from mechc.destinations import Destination, Naming, require_free_or_ours


def write_whole(files: Mapping[Path, bytes], naming: Naming = Naming.CONFINED) -> None:
    """Creates missing folders. An OSError names the path, and any output that stays written."""
    if naming is Naming.BY_SERVICE:
        require_free_or_ours(files)
    destinations = [Destination.at(path, naming) for path in files]
    plain = {each.file: each for each in destinations if each.file}
    for each in destinations:
        if each.file and (other := plain[each.file]) is not each:
            raise OSError(errno.EEXIST, f"The same file as {other.path}", str(each.path))

    written: list[Path] = []
    # Pipes go before signals are deferred, because a pipe may wait for its reader forever.
    for stream in (each for each in destinations if each.file is None):
        with _blaming(stream.path, written):
            stream.path.write_bytes(files[stream.path])
        written.append(stream.path)
    with _signals_deferred(), ExitStack() as folders:
        drafts = []
        for file, each in plain.items():
            with _blaming(each.path, written):
                each.path.parent.mkdir(parents=True, exist_ok=True)
                folder = folders.enter_context(TemporaryDirectory(".tmp", ".mechc-", file.parent))
                drafts.append(_Draft(each.path, file, Path(folder)))
                drafts[-1].write(files[each.path], each.present)
        _put_in_place(drafts, written)


class _Draft:
    """A draft holds a file's new contents, and its old ones, in a private folder beside it."""

    def __init__(self, path: Path, file: Path, folder: Path) -> None:
        self.path, self.file = path, file
        self._new, self._old = folder / "new", folder / "old"
        self._replaces = False

    def write(self, data: bytes, old: os.stat_result | None) -> None:
        with self._new.open("wb") as new:
            if old is not None:
                # Group and owner are set separately, since only root may change the owner.
                for owner in ((-1, old.st_gid), (old.st_uid, -1)):
                    with suppress(AttributeError, OSError):  # Windows has no chown.
                        os.chown(self._new, *owner)
                shutil.copystat(self.file, self._new)
            new.write(data)
            new.flush()
            os.fsync(new.fileno())

    def take_place(self) -> None:
        self._replaces = os.path.lexists(self.file)
        with suppress(OSError):  # There may be no old file, or a file system with no hard links.
            os.link(self.file, self._old, follow_symlinks=False)
        self._new.replace(self.file)

    def undo(self) -> None:
        if self._replaces:
            self._old.replace(self.file)
        else:
            self.file.unlink()


def _put_in_place(drafts: list[_Draft], written: list[Path]) -> None:
    for count, draft in enumerate(drafts):
        with _blaming(draft.path, written):
            try:
                draft.take_place()
            except OSError:
                for earlier in drafts[:count]:
                    try:
                        earlier.undo()
                    except OSError:
                        written.append(earlier.path)
                raise
    for folder in {draft.file.parent for draft in drafts}:
        # Syncing the folder may fail safely, since either the old or the new file is whole.
        with suppress(OSError), ExitStack() as opened:
            descriptor = os.open(folder, os.O_RDONLY)
            opened.callback(os.close, descriptor)
            os.fsync(descriptor)


@contextmanager
def _blaming(path: Path, written: list[Path]) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = "; ".join([str(error.strerror), *(f"{each} was written" for each in written)])
        raise OSError(error.errno, cause, str(path)) from None


@contextmanager
def _signals_deferred() -> Iterator[None]:
    """Defers any signal that would end the program. A program's own handlers are left alone."""
    # Only the main thread may set signal handlers.
    is_main = threading.current_thread() is threading.main_thread()
    with ExitStack() as arrived, ExitStack() as handlers:
        for number in (signal.SIGINT, signal.SIGTERM) if is_main else ():
            if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
                usual = signal.signal(number, lambda n, _: arrived.callback(signal.raise_signal, n))
                handlers.callback(signal.signal, number, usual)
        yield
