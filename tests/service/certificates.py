"""Throwaway authorities and certificates, made by the openssl command."""

from dataclasses import dataclass
from pathlib import Path

from harness import output_of


@dataclass(frozen=True)
class Identity:
    cert: Path
    key: Path

    @classmethod
    def make(cls, folder, name, *options, key="ec -pkeyopt ec_paramgen_curve:P-256"):
        made = cls(folder / f"{name}.crt", folder / f"{name}.key")
        request = f"openssl req -x509 -nodes -days 1 -subj /CN={name} -newkey {key}".split()
        files = ["-out", made.cert, "-keyout", made.key]
        output_of(*request, *files, *options)
        return made

    def issue(self, name, alternative_names="DNS:client"):
        return self.make(
            self.cert.parent,
            name,
            *("-CA", self.cert, "-CAkey", self.key),
            *("-addext", "basicConstraints=CA:FALSE"),
            *("-addext", f"subjectAltName={alternative_names}"),
        )


class Certificates:
    def __init__(self, folder):
        self.authority = Identity.make(folder, "authority")
        self.server = self.authority.issue("server", "IP:127.0.0.1,DNS:mechc.test")
        self.client = self.authority.issue("client")
        self.other_authority = Identity.make(folder, "other-authority")
        self.stranger = self.other_authority.issue("stranger")

        self.server_flags = ["--tls-cert", self.server.cert, "--tls-key", self.server.key]
        self.mutual_flags = [*self.server_flags, "--tls-client-ca", self.authority.cert]

    def client_flags(self, identity=None):
        shown = ["--client-cert", identity.cert, "--client-key", identity.key] if identity else []
        return ["--ca-cert", self.authority.cert, *shown]
