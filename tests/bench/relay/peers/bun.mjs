// The same forwarding on Bun's own server: everything goes to the rest of the room.
const server = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  fetch(request, server) {
    server.upgrade(request, { data: new URL(request.url).search });
  },
  websocket: {
    open: (socket) => socket.subscribe(socket.data),
    message: (socket, message) => socket.publish(socket.data, message),
  },
});
console.log(server.port);
