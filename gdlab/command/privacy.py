"""Keep a kernel's code and outputs from the computer's other accounts.

Left to itself, a kernel talks in the clear on ports that any account can connect to.
"""

import jupyter_client
import zmq

FIRST_ENCRYPTING_CLIENT = (8, 10)  # 8.9 offers to, but then cannot connect


def privacy_settings(policy: str = "auto") -> dict[str, str]:
    """For a KernelManager. The policy "required" refuses other kernels that cannot encrypt."""
    if _can_encrypt():
        return {"transport_encryption": policy}
    return {"transport": "ipc"}  # no ports, but sockets in a folder that only the user can open


def privacy_options(policy: str = "auto") -> list[str]:
    """The same, for Jupyter's command line."""
    return [f"--KernelManager.{name}={value}" for name, value in privacy_settings(policy).items()]


def _can_encrypt() -> bool:
    if not zmq.has("curve") or jupyter_client.version_info < FIRST_ENCRYPTING_CLIENT:
        return False
    from ipykernel.kernelspec import get_kernel_dict  # slow to load in old versions

    return "curve" in get_kernel_dict()["metadata"].get("supported_encryption", [])
