"""Checks the files in docker/, and runs their commands outside a container."""

import configparser
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import gokin
from tests.storage.small import ROWS, write_gaf

ROOT = Path(__file__).parents[2]
DOCKER = ROOT / "docker"
SERVICES = yaml.safe_load((DOCKER / "compose.yaml").read_text())["services"]
PROGRAMS = Path(sys.executable).parent

pytestmark = pytest.mark.skipif(os.name != "posix", reason="these commands need a POSIX shell")


def test_the_server_is_private_and_keeps_its_data():
    neo4j = SERVICES["neo4j"]
    assert [port.split(":")[0] for port in neo4j["ports"]] == ["127.0.0.1"] * 2
    assert neo4j["volumes"] == ["graph:/data"]
    assert neo4j["healthcheck"]["test"]
    assert set(re.findall(r"\$\{NEO4J_PASSWORD(..)", (DOCKER / "compose.yaml").read_text())) == {":?"}


def test_the_image_is_built_from_files_that_exist_and_are_not_ignored():
    copies = re.findall(r"^COPY (.+) \S+$", (DOCKER / "Dockerfile").read_text(), re.MULTILINE)
    allowed = re.findall(r"^!(.+)$", (DOCKER / "Dockerfile.dockerignore").read_text(), re.MULTILINE)
    copied = {ROOT / source for line in copies for source in line.split()}
    assert copied == {path for pattern in allowed for path in ROOT.glob(pattern)}


def service(name, address):
    """A service's command and environment, with this machine's paths and database in place."""
    command = [part.replace("/opt/gokin", str(DOCKER)) for part in SERVICES[name]["command"]]
    environment = {**os.environ, "PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"}
    for key, value in SERVICES[name]["environment"].items():
        environment[key] = re.sub(r"\$\{(\w+):[-?](.*)\}", lambda one: os.environ.get(one[1], one[2]), value)
    return {"args": command, "env": {**environment, "GOKIN_DB": address}, "text": True}


def test_the_services_load_once_and_then_refresh(empty_neo4j, site, monkeypatch):
    assert "Dataset human added" in subprocess.check_output(**service("load", empty_neo4j))
    write_gaf(site.gaf, [*ROWS, ("new", 1)])
    assert "already loaded" in subprocess.check_output(**service("load", empty_neo4j))
    monkeypatch.setenv("REFRESH_SECONDS", "0")
    with subprocess.Popen(
        **service("refresh", empty_neo4j), stdout=subprocess.PIPE, start_new_session=True
    ) as loop:
        try:
            endings = (line for line in loop.stdout if "release" in line)
            assert "now at release 2" in next(endings)
            assert "Nothing new" in next(endings)
        finally:
            os.killpg(loop.pid, signal.SIGKILL)


@pytest.mark.slow
def test_the_cron_line_and_the_systemd_unit_refresh(files, tmp_path):
    settings = tmp_path / "gokin.env"
    settings.write_text(f"GOKIN_DB={tmp_path / 'database'}\n")
    unit = configparser.ConfigParser()
    unit.read(DOCKER / "gokin-refresh.service")
    commands = [
        (DOCKER / "crontab").read_text().splitlines()[-1].split(maxsplit=5)[5],
        f"set -a && . {unit['Service']['EnvironmentFile']} && {unit['Service']['ExecStart']}",
    ]
    with gokin.connect(tmp_path / "database") as db:
        db.load(files.gaf, ontology=files.first)
        for release, command in enumerate(commands, 2):
            write_gaf(files.gaf, [*ROWS, (f"new{release}", 1)])
            here = command.replace("/usr/local/bin", str(PROGRAMS)).replace("/etc/gokin.env", str(settings))
            subprocess.run(["sh", "-c", here], check=True, env={**os.environ, "HOME": str(tmp_path)})
            assert db.status().attrs["release"] == release
