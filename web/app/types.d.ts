export interface Question {
  method: string;
  path: string;
  /** A body that is a string holds JSON. */
  body?: string | Blob;
}

export interface Answer {
  status: number;
  headers: Record<string, string>;
  body: Uint8Array<ArrayBuffer>;
}

/** As crates/wasm defines it. */
export interface Engine {
  answer(
    method: string,
    path: string,
    mediaType: string,
    body: Uint8Array,
  ): { status: number; media_type: string; disposition: string; body: Uint8Array<ArrayBuffer>; free(): void };
}

export interface StoredFile {
  name: string;
  changed: number;
  bytes: Uint8Array;
}
