"""Runs the image that ./dev image builds, with its ports on loopback."""

import json
import shutil

from harness import output_of, run, wait_until

IMAGE = "mechc"
LOCKED_DOWN = ["--read-only", "--cap-drop=ALL", "--security-opt=no-new-privileges"]


def docker(*words, **options):
    return output_of("docker", *words, **options).strip()


def inspect(kind, name):
    (facts,) = json.loads(docker(kind, "inspect", name))
    return facts


def base_image():
    return inspect("image", IMAGE)["Config"]["Labels"]["org.opencontainers.image.base.name"]


def address_of(container, port):
    (published,) = inspect("container", container)["NetworkSettings"]["Ports"][f"{port}/tcp"]
    assert published["HostIp"] == "127.0.0.1"
    return f"127.0.0.1:{published['HostPort']}"


def wait_until_healthy(container):
    def is_healthy():
        state = inspect("container", container)["State"]
        assert state["Running"], run("docker", "logs", container).stderr
        return state["Health"]["Status"] == "healthy"

    wait_until(is_healthy, pause=0.2)


def secret_folder(folder, certificates):
    """Makes a folder like a Kubernetes TLS secret, which the image's user can read."""
    folder.mkdir(mode=0o755)
    shutil.copyfile(certificates.server.cert, folder / "tls.crt")
    shutil.copyfile(certificates.server.key, folder / "tls.key")
    shutil.copyfile(certificates.authority.cert, folder / "ca.crt")
    return folder


class Container:
    def __init__(self, *options, port=""):
        ports = [f"--publish=127.0.0.1:{pair}" for pair in (f"{port}:50051", ":50052", ":9464")]
        self.id = docker("create", *ports, *options, IMAGE)

    def __enter__(self):
        try:
            docker("start", self.id)
            wait_until_healthy(self.id)
        except BaseException:
            self.__exit__()
            raise
        self.endpoint = address_of(self.id, 50051)
        return self

    def __exit__(self, *_):
        docker("rm", "--force", self.id)

    def execute(self, *command):
        return run("docker", "exec", self.id, *command)

    def log(self):
        return [json.loads(line) for line in run("docker", "logs", self.id).stderr.splitlines()]
