"""A mail server and a push service on loopback, and the browser at the far end of a push."""

import json
import os
import ssl
import threading
from datetime import UTC, datetime
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, HTTPServer
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from django.utils.http import urlsafe_base64_encode

CURVE = ec.SECP256R1()


class Mailbox:
    def __init__(self):
        self.arrived, self.refusal = [], None

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusal or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.arrived.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def of(self, member):
        return [mail for mail in self.arrived if mail["To"] == member.user.email]

    def subjects(self, member):
        return [mail["Subject"].strip().removeprefix("[Mafia] ") for mail in self.of(member)]


class Browser:
    """Decrypts by RFC 8291 itself, so that the site's library is not its own judge."""

    def __init__(self, address):
        self.key, self.secret = ec.generate_private_key(CURVE), os.urandom(16)
        self.point = self.key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        self.subscription = {
            "address": address,
            "public_key": urlsafe_base64_encode(self.point),
            "auth_secret": urlsafe_base64_encode(self.secret),
        }
        self.requests = []

    @property
    def shown(self):
        return [self._decrypt(body) for _headers, body in self.requests]

    def _decrypt(self, body):
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        theirs = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, sender)
        shared = self.key.exchange(ec.ECDH(), theirs)
        info = b"WebPush: info\0" + self.point + sender
        material = HKDF(SHA256(), 32, self.secret, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")[:-1])


class PushService(HTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Endpoint)
        self.host, self.certificate = f"127.0.0.1:{self.server_port}", certificate_in(folder)
        self.status, self.headers, self.browsers, self.asked = 201, {}, {}, []
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self.certificate)
        self.socket = tls.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def browser(self):
        path = f"/send/{len(self.browsers)}"
        self.browsers[path] = Browser(f"https://{self.host}{path}")
        return self.browsers[path]

    def subscribe(self, member):
        browser = self.browser()
        member.client.post("/notices/devices/add/", browser.subscription)
        return browser


class _Endpoint(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        service.asked.append(self.path)
        if service.status == 201:
            service.browsers[self.path].requests.append((self.headers, body))
        self.send_response(service.status)
        self.send_header("Location", f"https://{service.host}/elsewhere")
        for header in service.headers.items():
            self.send_header(*header)
        self.end_headers()

    def log_message(self, *_line):
        pass


def certificate_in(folder, service="push"):
    key, path = ec.generate_private_key(CURVE), folder / f"{service}-service.pem"
    name = x509.Name.from_rfc4514_string(f"CN={service} service")
    hosts = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1)
        .not_valid_before(datetime(2020, 1, 1, tzinfo=UTC))
        .not_valid_after(datetime(2120, 1, 1, tzinfo=UTC))
        .add_extension(hosts, critical=False)
        .sign(key, SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    path.write_bytes(certificate.public_bytes(pem) + private)
    return path
