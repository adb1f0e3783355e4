// Apart from the code that uses them, so that the package's declarations need no @types/node.

export interface AccessOptions {
  /** The address to listen on. The default is 127.0.0.1. */
  host?: string;
  /** The bearer token. By default `PIPIT_TOKEN`, or else a random one. */
  token?: string;
  /** False drops the token, on loopback only. */
  auth?: boolean;
  /** Whether a request may set `allow_write`. By default it may, unless `auth` is false. */
  write?: boolean;
  /** More names that a `Host` header may give, such as a proxy's. */
  allowedHosts?: string[];
}

export interface RunRequest {
  task: string;
  allow_write?: boolean;
  edit_tests?: boolean;
  context?: string;
  max_steps?: number;
  stream?: boolean;
}
