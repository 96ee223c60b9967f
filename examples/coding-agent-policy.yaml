# For `browsesafe hook` in Claude Code or Codex. The agent's own permission rules apply as well.
version: 1
guard:
  on_detect: redact
# These may be sent anything, so list no site where a stranger can read what arrives, such as github.com.
trusted:
  - localhost:*
  - 127.0.0.1:*
tools:
  # They send nothing, and what they return is scanned.
  Read: { decision: allow }
  Grep: { decision: allow }
  Glob: { decision: allow }
  # They send nothing, and what they return is the agent's own text.
  Edit: { decision: allow, scan: false }
  Write: { decision: allow, scan: false }
  NotebookEdit: { decision: allow, scan: false }
  apply_patch: { decision: allow, scan: false }
  TodoWrite: { decision: allow, scan: false }
  TaskCreate: { decision: allow, scan: false }
  TaskUpdate: { decision: allow, scan: false }
  AskUserQuestion: { decision: allow, scan: false }
  ExitPlanMode: { decision: allow, scan: false }
  # A subagent's calls are checked one by one, and its answer repeats the orders that it was given.
  Agent: { decision: allow, scan: false }
  # They may follow a link from a result. Any other address that you did not name is put to you.
  WebFetch: { effect: read, targets: [url] }
  WebSearch: { effect: read }
  # An address that you did not name is put to you. After a detection, so is every command.
  Bash: { effect: write }
  mcp__*: { effect: write }
