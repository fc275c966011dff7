"""Runs `cairn devices` and `cairn check` as a user would. CAIRN_COMMAND is the program."""

import json
import os
import re
import signal
import subprocess
import unittest
from typing import Any

COMMAND = os.environ["CAIRN_COMMAND"]
ASSUMPTIONS = ["build", "long loops", "loop exits", "atomics", "hand-offs", "lane groups"]
ALLOCATOR = ["capacity", "frees", "divergence", "recycling", "churn"]
CONTAINERS = ["output", "array", "vector", "list", "queue", "map", "set", "tree"]
CONTAINERS += ["best_first", "wide_keys", "multimap", "long_queue", "map updates", "nesting"]


def cairn(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([COMMAND, *arguments], capture_output=True, text=True, check=False)


def first_device() -> dict[str, Any]:
    return dict(json.loads(cairn("devices", "--json").stdout)["devices"][0])


def check(*arguments: str) -> tuple[int, dict[str, Any]]:
    result = cairn("check", "--json", "--device", first_device()["device"], *arguments)
    return result.returncode, json.loads(result.stdout)


def failures(device: dict[str, Any]) -> dict[str, str]:
    return {step["name"]: step["detail"] for step in device["steps"] if not step["passed"]}


def child_of(parent: int) -> int:
    """The one child that is not a zombie."""
    for entry in filter(str.isdigit, os.listdir("/proc")):
        try:
            with open(f"/proc/{entry}/stat", encoding="latin-1") as stat:
                state, its_parent = stat.read().rpartition(")")[2].split()[:2]
        except OSError:
            continue
        if int(its_parent) == parent and state != "Z":
            return int(entry)
    raise LookupError("the command has no child")


class Devices(unittest.TestCase):
    def test_each_has_a_form_and_a_reason(self) -> None:
        device = first_device()
        self.assertIn(device["lane_groups"], ["plain", "nvidia", "amd", "sub_group"])
        self.assertEqual(device["lane_groups"] == "nvidia", device["fence"] == "fence.acq_rel.gpu")
        text = cairn("devices").stdout
        self.assertIn(device["device"], text)
        self.assertIn(f"{device['lane_groups']}, because {device['reason']}", text)

    def test_output_that_cannot_be_written_is_a_failure(self) -> None:
        with open("/dev/full", "wb") as full:
            result = subprocess.run([COMMAND, "devices"], stdout=full, stderr=subprocess.PIPE)
        self.assertEqual(result.returncode, 1)
        self.assertIn(b"cannot write to standard output", result.stderr)

    def test_no_match_lists_the_devices(self) -> None:
        for subcommand in ["devices", "check"]:
            result = cairn(subcommand, "--device", "no such thing")
            self.assertEqual(result.returncode, 1)
            self.assertIn(first_device()["device"], result.stderr)


class Check(unittest.TestCase):
    def test_wrong_usage_is_status_2(self) -> None:
        for option in ["--stress=-1", "--stress=nan", "--stress=x", "--seed=x", "--time-limit=0"]:
            self.assertEqual(cairn("check", option).returncode, 2, option)
        self.assertEqual(cairn().returncode, 2)
        self.assertEqual(cairn("check", "--help").returncode, 0)

    def test_a_sound_device_passes_every_step(self) -> None:
        status, report = check("--seed", "7", "--stress", "0.5")
        (device,) = report["devices"]
        self.assertEqual(failures(device), {})
        self.assertEqual((status, report["passed"], report["seed"]), (0, True, 7))
        names = [step["name"] for step in device["steps"]]
        self.assertEqual(names, ASSUMPTIONS + ALLOCATOR + ["stress"] + CONTAINERS)
        counts = re.findall(r"\d+", device["steps"][names.index("stress")]["detail"])
        calls, blocks, large, elsewhere, nulls = map(int, counts[:5])
        self.assertEqual(calls, 2 * blocks + nulls)
        self.assertGreater(large, 0)
        self.assertGreater(elsewhere, blocks / 2)

    def test_a_failed_build_is_a_row_with_the_log(self) -> None:
        status, report = check("--build-options=-Dcairn_ref=1")
        self.assertEqual((status, report["passed"]), (1, False))
        self.assertIn("does not compile", failures(report["devices"][0])["build"])

    def test_mem_fence_fails_on_nvidia(self) -> None:
        if "NVIDIA" not in first_device()["build_options"]:
            self.skipTest("mem_fence is only known to fall short on NVIDIA")
        status, report = check("--build-options=-DCAIRN__FORCE_MEM_FENCE")
        self.assertEqual((status, report["passed"]), (1, False))
        self.assertIn("stale", failures(report["devices"][0])["hand-offs"])

    def test_a_crash_and_a_hang_are_each_one_row(self) -> None:
        if "Portable Computing Language" not in first_device()["device"]:
            self.skipTest("only PoCL can show two devices on request")
        environment = {**os.environ, "POCL_DEVICES": "basic basic", "CAIRN_DEVICE": ""}
        listing = subprocess.check_output([COMMAND, "devices", "--json"], env=environment)
        if len(json.loads(listing)["devices"]) != 2:
            self.skipTest("other drivers add devices, which would take long to check")
        signals = [signal.SIGTERM, signal.SIGSTOP]
        with subprocess.Popen(
            [COMMAND, "check", "--json", "--time-limit", "10"],
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        ) as command:
            assert command.stdout and command.stderr
            for line in command.stderr:
                if line.startswith("  build "):
                    os.kill(child_of(command.pid), signals.pop(0))
            crashed, hung = json.load(command.stdout)["devices"]
        self.assertEqual(command.returncode, 1)
        self.assertEqual(list(failures(crashed).values()), ["crashed: Terminated"])
        self.assertIn("hung", "".join(failures(hung).values()))


if __name__ == "__main__":
    unittest.main()
