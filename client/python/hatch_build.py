"""Puts the stubs, the retry policy and the licence into the package as it is built."""

import shutil
from importlib.resources import files
from pathlib import Path
from typing import Any

from grpc_tools import protoc
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

COPIED = ["deploy/service-config.json", "LICENSE"]


class FromTheRepository(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        here = Path(self.root)
        build_data["artifacts"] += ["*_pb2*.py*", *(Path(name).name for name in COPIED)]
        if (here / "PKG-INFO").exists():  # A source distribution, which has them already.
            return
        repository, source = here.parents[1], here / "src"
        for name in COPIED:
            shutil.copy(repository / name, source / "mechc")
        protos = repository / "proto"
        includes = ["protoc", f"-I{protos}", f"-I{files('grpc_tools') / '_proto'}"]
        messages = [f"--python_out={source}", f"--pyi_out={source}"]
        for arguments in (
            [*messages, *map(str, protos.glob("mechc/v1/*.proto"))],
            [f"--grpc_python_out={source}", str(protos / "mechc/v1/geometry_service.proto")],
        ):
            if protoc.main([*includes, *arguments]) != 0:
                raise RuntimeError(f"protoc cannot compile the files in {protos}")
