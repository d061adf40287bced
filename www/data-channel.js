// Opens a WebRTC data channel to the relay, unordered and never retransmitted. The relay's offer
// says all that is needed, so no STUN or TURN server is asked.

/** The browser is given no more while it holds this much, which would be out of date when it left. */
const MAX_WAITING_BYTES = 4096;

/**
 * @param {string} ip
 * @param {number} port
 * @param {string[]} credentials The relay's ICE username and password, and its DTLS fingerprint.
 * @param {(event: string[] | Uint8Array | boolean) => void} report Gets the browser's own
 *   credentials, then true when the channel opens, each datagram, and false when it has ended.
 */
globalThis.openDataChannel = (ip, port, credentials, report) => {
  const connection = new RTCPeerConnection();
  const channel = connection.createDataChannel("", { negotiated: true, id: 0, ordered: false, maxRetransmits: 0 });
  channel.binaryType = "arraybuffer";
  channel.onopen = () => report(true);
  channel.onmessage = ({ data }) => report(new Uint8Array(data));
  channel.onclose = () => report(false);
  connection.onconnectionstatechange = () => connection.connectionState === "failed" && report(false);

  const attributes = ["ice-ufrag", "ice-pwd", "fingerprint"];
  const family = ip.includes(":") ? "IP6" : "IP4";
  const sdp = [
    "v=0",
    `o=- 1 1 IN ${family} ${ip}`,
    "s=-",
    "t=0 0",
    "a=ice-lite",
    "a=group:BUNDLE 0",
    `m=application ${port} UDP/DTLS/SCTP webrtc-datachannel`,
    `c=IN ${family} ${ip}`,
    "a=mid:0",
    "a=setup:actpass",
    "a=sctp-port:5000",
    ...attributes.map((name, index) => `a=${name}:${credentials[index]}`),
    `a=candidate:1 1 udp 2130706431 ${ip} ${port} typ host`,
    "a=end-of-candidates",
    "",
  ].join("\r\n");
  connection
    .setRemoteDescription({ type: "offer", sdp })
    .then(() => connection.setLocalDescription())
    .then(() => {
      const answer = /** @type {RTCSessionDescription} */ (connection.localDescription).sdp;
      report(attributes.map((name) => answer.split(`a=${name}:`)[1].split("\r\n")[0]));
    })
    .catch(() => report(false));

  return {
    /** @param {Uint8Array<ArrayBuffer>} datagram */
    send(datagram) {
      if (channel.readyState === "open" && channel.bufferedAmount < MAX_WAITING_BYTES) {
        channel.send(datagram);
      }
    },
    close() {
      report = () => {};
      connection.close();
    },
  };
};
