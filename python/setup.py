"""Builds the JARs of the checkout around this folder, and puts them into the package."""

import shutil
import subprocess
from pathlib import Path

from setuptools import setup
from setuptools.command.egg_info import egg_info

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parent
JAVA = HERE / "src" / "bellvec" / "java"


class WithJars(egg_info):
    """Every kind of build starts with this command. A source archive has no checkout, and carries the JARs already."""

    def run(self):
        if (CHECKOUT / "cli" / "pom.xml").exists():
            # The launcher builds only what is out of date.
            subprocess.run(["sh", str(CHECKOUT / "bellvec"), "--version"], check=True)
            for stale in JAVA, HERE / "build" / "lib":
                shutil.rmtree(stale, ignore_errors=True)
            shutil.copytree(CHECKOUT / "cli" / "target" / "lib", JAVA / "lib")
            for file in "cli/target/bellvec-cli.jar", "scripts/jvm.options", "dist/src/NOTICES.md":
                shutil.copy(CHECKOUT / file, JAVA)
        elif not JAVA.exists():
            raise SystemExit("bellvec: install this folder from within its checkout, or install a wheel")
        super().run()


setup(cmdclass={"egg_info": WithJars})
