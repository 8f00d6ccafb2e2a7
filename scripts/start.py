"""Install the dashboard if need be, and open it. Options go to `xcs-dashboard serve`."""

import os
import signal
import subprocess
import sys

from environment import PYTHON, install_dashboard

if __name__ == "__main__":
    install_dashboard()
    command = [str(PYTHON.with_name("xcs-dashboard")), "serve", *sys.argv[1:]]
    if os.name == "nt":  # there, exec would hand the console back while the server runs
        # Ctrl-C reaches the server too. Here it would kill the server before its last save.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
