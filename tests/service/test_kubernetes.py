"""The manifests, against Kubernetes' schemas and against the image. No cluster is involved."""

import re

import grpc
import kubernetes_validate
import pytest
import yaml
from containers import Container, address_of, docker, secret_folder
from grpc_health.v1 import health_pb2, health_pb2_grpc
from harness import ROOT, output_of, run

pytestmark = pytest.mark.deploy

# The first in which gRPC probes are stable, and the newest that the validator knows.
VERSIONS = ["1.27", "1.37"]


@pytest.fixture(scope="module", params=["base", "mutual-tls"])
def overlay(request):
    return request.param


@pytest.fixture(scope="module")
def objects(overlay):
    built = output_of("kustomize", "build", ROOT / "deploy/kubernetes" / overlay)
    return {document["kind"]: document for document in yaml.safe_load_all(built)}


@pytest.mark.parametrize("version", VERSIONS)
def test_they_match_the_schemas(objects, version):
    assert len(objects) == 4
    for document in objects.values():
        kubernetes_validate.validate(document, version, strict=True)
        misspelt = document | {"spec": document["spec"] | {"replica": 2}}
        with pytest.raises(kubernetes_validate.ValidationError):
            kubernetes_validate.validate(misspelt, version, strict=True)


def test_they_refer_to_each_other(objects):
    deployment, service = objects["Deployment"], objects["Service"]["spec"]
    pod = deployment["spec"]["template"]
    labels = pod["metadata"]["labels"]
    assert deployment["spec"]["selector"]["matchLabels"] == labels
    assert objects["PodDisruptionBudget"]["spec"]["selector"]["matchLabels"] == labels
    assert (service["selector"], service["clusterIP"]) == (labels, "None")
    scaled = objects["HorizontalPodAutoscaler"]["spec"]["scaleTargetRef"]
    assert (scaled["kind"], scaled["name"]) == ("Deployment", deployment["metadata"]["name"])

    (container,) = pod["spec"]["containers"]
    assert {p["targetPort"] for p in service["ports"]} <= {p["name"] for p in container["ports"]}
    env = {variable["name"]: variable["value"] for variable in container["env"]}
    drain = float(env["MECHC_DRAIN_DELAY"]) + float(env["MECHC_GRACE_PERIOD"])
    _, sleep = container["lifecycle"]["preStop"]["exec"]["command"]
    assert pod["spec"]["terminationGracePeriodSeconds"] > float(sleep) + drain + 2.5


def test_the_scrape_job_keeps_the_metrics_port_alone(objects):
    """Debian's promtool is built without Kubernetes' discovery, so it cannot read this file."""
    settings = yaml.safe_load((ROOT / "deploy/prometheus/kubernetes.yml").read_text())
    (rule,) = settings["scrape_configs"][0]["relabel_configs"]
    pod = objects["Deployment"]["spec"]["template"]
    name = pod["metadata"]["labels"]["app.kubernetes.io/name"]
    ports = pod["spec"]["containers"][0]["ports"]
    kept = [port for port in ports if re.fullmatch(rule["regex"], f"{name};{port['name']};Running")]
    assert [port["containerPort"] for port in kept] == [9464]


def test_the_pod_is_locked_down(objects):
    """As the Restricted Pod Security Standard asks, with a read-only root besides."""
    security = security_of(objects["Deployment"]["spec"]["template"]["spec"])
    assert security["runAsNonRoot"]
    assert security["runAsUser"] > 0
    assert security["readOnlyRootFilesystem"]
    assert not security["allowPrivilegeEscalation"]
    assert security["capabilities"] == {"drop": ["ALL"]}
    assert security["seccompProfile"] == {"type": "RuntimeDefault"}


def security_of(pod):
    return pod["securityContext"] | pod["containers"][0]["securityContext"]


def docker_options(pod, secret):
    """What a kubelet would make of the pod."""
    (container,) = pod["containers"]
    limits = container["resources"]["limits"]
    security = security_of(pod)
    return [
        f"--user={security['runAsUser']}:{security['runAsGroup']}",
        f"--read-only={security['readOnlyRootFilesystem']}",
        f"--security-opt=no-new-privileges={not security['allowPrivilegeEscalation']}",
        *(f"--cap-drop={name}" for name in security["capabilities"]["drop"]),
        f"--cpus={limits['cpu']}",
        f"--memory={limits['memory'].removesuffix('i')}",
        *(f"--env={variable['name']}={variable['value']}" for variable in container["env"]),
        *(f"--volume={secret}:{m['mountPath']}:ro" for m in container.get("volumeMounts", [])),
    ]


def test_the_pods_settings_pass_the_probes_and_the_suite(
    programs, overlay, objects, certificates, tmp_path
):
    pod = objects["Deployment"]["spec"]["template"]["spec"]
    secret = secret_folder(tmp_path / "secret", certificates)
    with Container(*docker_options(pod, secret)) as container:
        for name in ("startupProbe", "readinessProbe", "livenessProbe"):
            probe = pod["containers"][0][name]["grpc"]
            request = health_pb2.HealthCheckRequest(service=probe.get("service"))
            with grpc.insecure_channel(address_of(container.id, probe["port"])) as channel:
                reply = health_pb2_grpc.HealthStub(channel).Check(request, timeout=10)
            assert reply.status == health_pb2.HealthCheckResponse.SERVING

        sleep, _ = pod["containers"][0]["lifecycle"]["preStop"]["exec"]["command"]
        docker("exec", container.id, sleep, "0")

        is_mutual = overlay == "mutual-tls"
        assert container.log()[0]["security"] == ("mutual-tls" if is_mutual else "plaintext")
        tls = certificates.client_flags(certificates.client) if is_mutual else []
        result = run(programs / "mechc-acceptance", "--endpoint", container.endpoint, *tls)
        assert result.returncode == 0, result.stdout + result.stderr
