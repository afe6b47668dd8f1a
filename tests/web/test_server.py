"""The server's limits, and the address that it gives to phones."""

import importlib
import socket
import sys
import threading
from types import SimpleNamespace

import psutil
import pytest

from yahtzee_solver.web import server


def test_an_idle_client_is_dropped(monkeypatch):
    assert 0 < server._Handler.timeout <= 60
    monkeypatch.setattr(server._Handler, "timeout", 0.1)
    with server.SiteServer({}, "127.0.0.1", 0) as site:
        threading.Thread(target=site.handle_request).start()
        with socket.create_connection(site.server_address, timeout=60) as client:
            assert client.recv(1) == b""
        assert site.urls_for_others == []


@pytest.mark.parametrize(("system", "reuses"), [("win32", False), ("linux", True)])
def test_windows_does_not_take_a_port_that_is_in_use(system, reuses, monkeypatch):
    again = importlib.util.module_from_spec(server.__spec__)
    monkeypatch.setattr(sys, "platform", system)
    server.__spec__.loader.exec_module(again)
    assert again.SiteServer.allow_reuse_address is reuses


def test_phones_get_the_address_of_the_home_network_first(monkeypatch):
    addresses = {
        "lo": "127.0.0.1",
        "bridge": "172.17.0.1",
        "wifi": "192.168.1.7",
        "off": "10.0.0.2",
    }
    listed = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in addresses.items()
    }
    states = {name: SimpleNamespace(isup=name != "off") for name in addresses}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: listed)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert server.outside_addresses("0.0.0.0") == ["192.168.1.7", "172.17.0.1"]
    assert server.outside_addresses("192.168.1.7") == ["192.168.1.7"]
