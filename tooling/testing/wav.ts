export interface Wav {
  channels: number;
  sampleRate: number;
  /** The channels in turn. */
  samples: Int16Array;
}

const HEADER_BYTES = 44;

/** Reads a 16-bit WAV file with the plain 44-byte header. */
export function readWav(bytes: Uint8Array): Wav {
  const { buffer } = Uint8Array.from(bytes);
  const header = new DataView(buffer);
  return {
    channels: header.getUint16(22, true),
    sampleRate: header.getUint32(24, true),
    samples: new Int16Array(buffer, HEADER_BYTES, header.getUint32(40, true) / Int16Array.BYTES_PER_ELEMENT),
  };
}
