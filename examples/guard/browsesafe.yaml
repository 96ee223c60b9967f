# yaml-language-server: $schema=../../assets/policy.schema.json
version: 1
mode: enforce # monitor: decide and log, but let everything through
guard: { on_detect: redact }
trusted: ["*.example.com", "*@example.com"]
tools: # a tool that is not listed is a write
  "get_*": { effect: read }
  read_file: { effect: read, private: true }
  git_log: { effect: read, scan: false }
  send_email: { effect: write, targets: [recipients, cc, bcc] }
  delete_file: { effect: irreversible, targets: [file_id] }
  run_shell: { decision: ask }
