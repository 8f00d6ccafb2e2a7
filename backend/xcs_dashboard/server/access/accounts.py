"""Which account is at the other end of a loopback connection, as the Linux kernel knows it.

The kernel's sock_diag interface finds one socket by its addresses. Reading /proc/net/tcp instead
would walk every socket of the machine on each request.
"""

import os
import platform
import socket
import struct

Address = tuple[str, int]

ROOT = 0
_NETLINK_SOCK_DIAG, _SOCK_DIAG_BY_FAMILY, _NLM_F_REQUEST = 4, 20, 1
_LOOPBACK_INTERFACE, _EVERY_STATE, _NO_COOKIE, _LISTENING = 1, 2**32 - 1, b"\xff" * 8, 10
# After a netlink header come inet_diag_req_v2 and inet_diag_msg of <linux/inet_diag.h>.
_REQUEST = struct.Struct("=IHH8x BB2xI 4s16s16sI8s")
_ANSWER = struct.Struct("=4xH10x xB2x 48x 12xII")


def are_told_apart() -> bool:
    """Whether this is Linux. WSL is one person's, and their browser is outside its kernel."""
    return platform.system() == "Linux" and "microsoft" not in platform.release().lower()


def kernel_answers(listener: socket.socket) -> bool:
    """Some sandboxes leave sock_diag out."""
    with socket.create_connection(listener.getsockname()[:2]) as trial:
        return account_of(trial.getsockname()[:2], trial.getpeername()[:2]) == os.geteuid()


def account_of(client: Address, server: Address) -> int | None:
    """The user id that holds the client's end, or None if nobody is known to."""
    try:
        kind, state, user, inode = _ANSWER.unpack_from(_ask_kernel(client, server))
    except OSError:
        return None
    # A socket that was closed has no inode and reads as root's. For one that is gone, the kernel
    # gives whatever listens on its port.
    is_held = kind == _SOCK_DIAG_BY_FAMILY and inode != 0 and state != _LISTENING
    return user if is_held else None


def _ask_kernel(client: Address, server: Address) -> bytes:
    family = socket.AF_INET6 if ":" in server[0] else socket.AF_INET
    request = _REQUEST.pack(
        *(_REQUEST.size, _SOCK_DIAG_BY_FAMILY, _NLM_F_REQUEST),
        *(family, socket.IPPROTO_TCP, _EVERY_STATE),
        struct.pack("!HH", client[1], server[1]),
        *(socket.inet_pton(family, client[0]), socket.inet_pton(family, server[0])),
        *(_LOOPBACK_INTERFACE, _NO_COOKIE),
    )
    with socket.socket(socket.AF_NETLINK, socket.SOCK_DGRAM, _NETLINK_SOCK_DIAG) as kernel:
        kernel.send(request)
        return kernel.recv(2**12, socket.MSG_DONTWAIT).ljust(_ANSWER.size, b"\0")
