import subprocess
import sys
import venv

PROGRAM = """
import site, sys
for folder in sys.argv[1:]:
    site.addsitedir(folder)
from verified_rates import Claim, decide, reals
(x,) = reals("x")
print(decide(Claim("my.square", then=x <= x**2 + 1)).status)
"""


def test_packages_that_are_reached_through_sys_path_can_prove(tmp_path):
    venv.create(tmp_path, symlinks=True)
    folders = [folder for folder in sys.path if folder.endswith("site-packages")]
    done = subprocess.run(
        [tmp_path / "bin" / "python", "-c", PROGRAM, *folders], capture_output=True, text=True
    )
    assert done.stdout == "proved\n", done.stderr
