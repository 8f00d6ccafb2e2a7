"""Install the dashboard if need be, and open it. Options go to `xcs-dashboard serve`."""

import os
import subprocess
import sys

from environment import PYTHON, install_dashboard

if __name__ == "__main__":
    install_dashboard()
    command = [str(PYTHON.with_name("xcs-dashboard")), "serve", *sys.argv[1:]]
    if os.name == "nt":  # there, exec would hand the console back while the server runs
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
