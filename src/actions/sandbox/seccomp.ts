/** The system calls that a program is refused, by their numbers on x64 and on arm64. */
const REFUSED: Record<string, [x64: number, arm64?: number]> = {
  // New processes, which would each get the limit on memory afresh.
  clone: [56, 220],
  clone3: [435, 435],
  fork: [57],
  vfork: [58],
  // The network, even the sandbox's own loopback.
  socket: [41, 198],
  // Memory that the limit on address space does not count.
  memfd_create: [319, 279],
  shmget: [29, 194],
  semget: [64, 190],
  msgget: [68, 186],
  // Parts of the kernel that namespaces do not divide, or that escapes have used.
  add_key: [248, 217],
  request_key: [249, 218],
  keyctl: [250, 219],
  bpf: [321, 280],
  io_uring_setup: [425, 425],
  perf_event_open: [298, 241],
  ptrace: [101, 117],
  unshare: [272, 97],
  userfaultfd: [323, 282],
};

/** Each processor's column above, and its `AUDIT_ARCH` value. */
const ARCHITECTURES: Record<string, { column: number; id: number }> = {
  x64: { column: 0, id: 0xc000003e },
  arm64: { column: 1, id: 0xc00000b7 },
};

const [LOAD, JUMP_IF_EQUAL, JUMP_IF_AT_LEAST, RETURN] = [0x20, 0x15, 0x35, 0x06];
const [NUMBER_OFFSET, ARCHITECTURE_OFFSET] = [0, 4];
const [ALLOW, FAIL_WITH_EPERM] = [0x7fff0000, 0x00050001];
/** Numbers from here up are the x32 names of the same calls. */
const X32_CALLS = 0x40000000;

type Instruction = [code: number, skipIfTrue: number, skipIfFalse: number, operand: number];

/** A classic BPF program, as `bwrap --seccomp` reads it. Undefined on a processor whose numbers are not listed. */
export function seccompFilter(): Buffer | undefined {
  const architecture = ARCHITECTURES[process.arch];
  if (!architecture) return undefined;
  const refuse: Instruction = [RETURN, 0, 0, FAIL_WITH_EPERM];
  const instructions: Instruction[] = [
    [LOAD, 0, 0, ARCHITECTURE_OFFSET],
    [JUMP_IF_EQUAL, 1, 0, architecture.id],
    refuse,
    [LOAD, 0, 0, NUMBER_OFFSET],
    [JUMP_IF_AT_LEAST, 0, 1, X32_CALLS],
    refuse,
    ...Object.values(REFUSED)
      .flatMap((numbers) => numbers[architecture.column] ?? [])
      .flatMap((number): Instruction[] => [[JUMP_IF_EQUAL, 0, 1, number], refuse]),
    [RETURN, 0, 0, ALLOW],
  ];
  return Buffer.concat(
    instructions.map(([code, ifTrue, ifFalse, operand]) => {
      const bytes = Buffer.from([code, 0, ifTrue, ifFalse, 0, 0, 0, 0]);
      bytes.writeUInt32LE(operand, 4);
      return bytes;
    }),
  );
}
