// The same forwarding on Node's `ws`: everything goes to the rest of the room.
import { WebSocketServer } from "ws";

const rooms = new Map();
const server = new WebSocketServer({ host: "127.0.0.1", port: 0 }, () => {
  console.log(`${server.address().port}`);
});
server.on("connection", (socket, { url }) => {
  const room = rooms.get(url) ?? new Set();
  rooms.set(url, room.add(socket));
  socket.on("close", () => room.delete(socket));
  socket.on("error", () => socket.terminate());
  socket.on("message", (message) => {
    for (const other of room) if (other !== socket) other.send(message);
  });
});
