"""Compose, the alerts and the dashboard, with a real Prometheus scraping the real image."""

import json
import math
import re
import shutil
import time
import urllib.parse
import urllib.request
import uuid
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import pytest
import yaml
from containers import address_of, base_image, docker, wait_until_healthy
from harness import ROOT, output_of, run, wait_until

# The group keeps these in one process, so that the stack is started once.
pytestmark = [pytest.mark.deploy, pytest.mark.xdist_group("monitoring")]

DEPLOY = ROOT / "deploy"
(RULE_GROUP,) = yaml.safe_load((DEPLOY / "prometheus/alerts.yml").read_text())["groups"]
RULES = {rule["alert"]: rule["expr"] for rule in RULE_GROUP["rules"]}
DASHBOARD = json.loads((DEPLOY / "grafana/dashboard.json").read_text())
PANELS = {panel["title"]: panel for panel in DASHBOARD["panels"]}


def test_promtool_accepts_the_settings_and_sees_each_alert_fire():
    output_of("promtool", "check", "config", "--lint-fatal", DEPLOY / "prometheus/prometheus.yml")
    cases = DEPLOY / "prometheus/alerts_test.yml"
    output_of("promtool", "test", "rules", cases)
    checks = [c for t in yaml.safe_load(cases.read_text())["tests"] for c in t["alert_rule_test"]]
    assert {check["alertname"] for check in checks if "exp_alerts" in check} == set(RULES)


@pytest.fixture(scope="module")
def prometheus_image(tmp_path_factory):
    """The Prometheus on the PATH, laid out like the official image, so no registry is needed."""
    folder = tmp_path_factory.mktemp("prometheus")
    shutil.copy(shutil.which("prometheus"), folder)
    (folder / "Dockerfile").write_text(f"""
        FROM {base_image()}
        COPY prometheus /bin/
        RUN install -d -o nobody /prometheus
        USER nobody
        ENTRYPOINT ["/bin/prometheus"]
    """)
    docker("build", "--quiet", "--tag=mechc-test-prometheus", folder)
    return "mechc-test-prometheus"


@dataclass
class Stack:
    endpoint: str
    prometheus: str

    def ask(self, path, **query):
        url = f"http://{self.prometheus}/api/v1/{path}?{urllib.parse.urlencode(query)}"
        with urllib.request.urlopen(url, timeout=10) as reply:
            return json.load(reply)["data"]

    def query(self, expression):
        """Each series' labels and value."""
        found = self.ask("query", query=expression)["result"]
        return [(series["metric"], float(series["value"][1])) for series in found]

    def wait_for_a_fresh_scrape(self):
        """One that begins after this call, and so has counted all that came before."""
        scraped = f"up == 1 and timestamp(up) > {time.time()}"

        def is_scraped():
            with suppress(OSError):  # Prometheus is still starting.
                return self.query(scraped)

        wait_until(is_scraped, seconds=60, pause=0.5)


@pytest.fixture(scope="module")
def stack(programs, prometheus_image):
    """Has passed the suite twice, each time between two scrapes, so that every rate is known."""
    has_plugin = run("docker", "compose", "version").returncode == 0
    compose = partial(
        output_of,
        *(["docker", "compose"] if has_plugin else ["docker-compose"]),
        *("--project-name", f"mechc-test-{uuid.uuid4().hex[:8]}"),
        cwd=DEPLOY,
        env={"PROMETHEUS_IMAGE": prometheus_image, "GRPC_PORT": "0", "PROMETHEUS_PORT": "0"},
    )
    try:
        compose("up", "--detach", "--no-build")
        service, prometheus = (compose("ps", "-q", n).strip() for n in ("mechc", "prometheus"))
        wait_until_healthy(service)
        running = Stack(address_of(service, 50051), address_of(prometheus, 9090))
        running.wait_for_a_fresh_scrape()
        for _ in range(2):
            output_of(programs / "mechc-acceptance", "--endpoint", running.endpoint)
            running.wait_for_a_fresh_scrape()
        yield running
    finally:
        compose("down", "--volumes")


def shown_in(stack, title, by):
    """A panel's series, with Grafana's variables filled in."""
    (target,) = PANELS[title]["targets"]
    whole_run = target["expr"].replace("$__rate_interval", "1h")
    found = stack.query(whole_run.replace("$instance", ".*"))
    return {tuple(labels[name] for name in by): value for labels, value in found}


@pytest.mark.parametrize("title", PANELS)
def test_each_panel_has_data_and_the_labels_of_its_legend(stack, title):
    legend = re.findall(r"{{(\w+)}}", PANELS[title]["targets"][0].get("legendFormat", ""))
    assert any(map(math.isfinite, shown_in(stack, title, by=legend).values()))


def test_the_dashboard_shows_what_the_suite_did(stack):
    assert shown_in(stack, "Replicas up", by=[]) == {(): 1}
    assert shown_in(stack, "Calls failed, not counting rejections", by=[]) == {(): 0}
    calls = shown_in(stack, "Calls by method", by=["grpc_method"])
    assert calls["BuildMember",] / calls["BatchBuildSections",] == pytest.approx(123 / 2)
    assert stack.query('sum(grpc_server_handled_total{grpc_code="InvalidArgument"})') == [({}, 40)]
    rejections = shown_in(stack, "Commonest rejections", by=["parameter"])
    assert rejections["corner_radius_mm",] > 0


def test_the_dashboard_can_list_the_replicas(stack):
    (variable,) = (v for v in DASHBOARD["templating"]["list"] if v["name"] == "instance")
    series, label = re.fullmatch(r"label_values\((.*), (\w+)\)", variable["query"]).groups()
    assert stack.ask(f"label/{label}/values", **{"match[]": series}) == ["mechc:9464"]


@pytest.mark.parametrize("alert", RULES)
def test_each_alert_is_loaded_reads_real_series_and_is_quiet(stack, alert):
    assert alert in [rule["name"] for rule in stack.ask("rules")["groups"][0]["rules"]]
    selectors = re.findall(r"\w+{[^}]*}", RULES[alert])
    assert selectors
    assert all(stack.query(selector) for selector in selectors)
    assert stack.query(RULES[alert]) == []
