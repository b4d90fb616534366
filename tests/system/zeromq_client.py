"""A bus client written from docs/workers.md alone, with no code of Plenum's.

Usage: zeromq_client.py ENDPOINT KEY_FILE

Each line of input is a packet as JSON, or {"frames": [HEX]} to send as it is. Each line of output is a packet, or
{"session": NUMBER} when the gateway's heartbeat names a new one.
"""
import base64
import json
import os
import sys
import time

import msgpack
import zmq


def connect(endpoint, key):
    socket = zmq.Context().socket(zmq.DEALER)
    socket.linger = 0
    if endpoint.startswith("ipc://"):
        socket.plain_username = key["name"].encode()
        socket.plain_password = key["password"].encode()
    else:
        socket.curve_serverkey = key["curveServerKey"].encode()
        socket.curve_publickey = key["curvePublicKey"].encode()
        socket.curve_secretkey = key["curveSecretKey"].encode()
    socket.connect(endpoint)
    return socket


def send(socket, frames):
    try:
        socket.send_multipart(frames, zmq.DONTWAIT)
    except zmq.Again:
        pass  # The gateway has turned this key away.


def show(value):
    print(json.dumps(value, default=lambda raw: base64.urlsafe_b64encode(raw).decode().rstrip("=")), flush=True)


def main():
    with open(sys.argv[2], encoding="utf-8") as key_file:
        socket = connect(sys.argv[1], json.load(key_file))
    poller = zmq.Poller()
    poller.register(socket, zmq.POLLIN)
    poller.register(0, zmq.POLLIN)
    session, greeted, unread = None, 0, b""
    while True:
        if time.monotonic() > greeted + 0.5:
            send(socket, [b"h", msgpack.packb({})])
            greeted = time.monotonic()
        ready = dict(poller.poll(100))
        if socket in ready:
            frames = socket.recv_multipart()
            body = msgpack.unpackb(frames[-1])
            if len(frames) == 1:
                for packet in body:
                    show(packet)
            elif body["session"] != session:
                session = body["session"]
                show({"session": session})
        if 0 in ready:
            chunk = os.read(0, 1 << 16)
            if not chunk:
                return
            *lines, unread = (unread + chunk).split(b"\n")
            for line in map(json.loads, lines):
                send(socket, [bytes.fromhex(part) for part in line["frames"]] if "frames" in line else [msgpack.packb(line)])


main()
