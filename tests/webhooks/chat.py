"""A chat service on loopback that accepts, refuses, throttles, hangs and dribbles."""

import json
import ssl
import threading
from collections import defaultdict
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from mafia_site import outbox
from tests.notices.receivers import certificate_in

TOKEN = "hush-hush_T0KEN"


class Channel:
    """One webhook. It gives each of `answers` in turn, and then accepts."""

    def __init__(self):
        self.answers, self.requests, self.accepted = [], [], []

    def refuses(self, status, body="", times=1, **headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        self.answers += [(status, named, body.encode())] * times

    def news(self):
        """What has been posted since the last look, once every due job has run."""
        outbox.run_due()
        taken, self.accepted = self.accepted, []
        return [body["content"] for body in taken]

    def titles(self):
        return [each.split("\n")[0].strip("*").replace("\\", "") for each in self.news()]


class Chat(ThreadingHTTPServer):
    """It speaks TLS if it is given a folder for its certificate."""

    def __init__(self, folder=None):
        super().__init__(("127.0.0.1", 0), _Endpoint)
        self.host, self.scheme = f"127.0.0.1:{self.server_port}", "https" if folder else "http"
        self.channels, self.closing = defaultdict(Channel), threading.Event()
        if folder:
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            tls.load_cert_chain(certificate_in(folder, "chat"))
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def channel(self, number):
        found = self.channels[str(number)]
        found.closing = self.closing
        found.address = f"{self.scheme}://{self.host}/api/webhooks/{number}/{TOKEN}"
        return found

    def __exit__(self, *_error):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Endpoint(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        channel = self.server.channels[self.path.split("/")[-2]]
        channel.requests.append((self.path, dict(self.headers), body))
        answer = channel.answers.pop(0) if channel.answers else (200, {}, b"{}")
        if answer == "hang":
            self.server.closing.wait(60)
        elif answer == "dribble":
            with suppress(OSError):
                while not self.server.closing.wait(0.02):
                    self.wfile.write(b"H")
        else:
            status, headers, words = answer
            if status == 200:
                channel.accepted.append(body)
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(words)

    def log_message(self, *_line):
        pass
