"""A proxy such as a hospital's: the site has a host name and a path prefix, which the server knows nothing of."""

import contextlib
import http.client
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from tests.serving import HOST

PREFIX = "/nodules"


@contextlib.contextmanager
def behind_proxy(address):
    """Yields the address that a browser uses, and a list that gains every path asked for."""
    paths = []

    class Forwarder(BaseHTTPRequestHandler):
        def forward(self):
            paths.append(self.path)
            if not self.path.startswith(f"{PREFIX}/"):
                return self.send_error(404)
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            with (
                contextlib.suppress(OSError),
                contextlib.closing(http.client.HTTPConnection(urlsplit(address).netloc)) as server,
            ):
                server.request(self.command, self.path.removeprefix(PREFIX), body, dict(self.headers))
                reply = server.getresponse()
                self.send_response_only(reply.status)
                for name, value in reply.getheaders():
                    if name != "transfer-encoding":
                        self.send_header(name, value)
                self.end_headers()
                self.wfile.write(reply.read())
            return None

        do_GET = do_POST = forward

        def log_message(self, *_):
            pass

    ThreadingHTTPServer.request_queue_size = 64
    with ThreadingHTTPServer(("127.0.0.1", 0), Forwarder) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield f"http://{HOST}:{proxy.server_port}{PREFIX}/", paths
        finally:
            proxy.shutdown()
