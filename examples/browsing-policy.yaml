# For the built-in agent of `browsesafe adapt`. Its other actions, `fill` and `press`, count as writes.
version: 1
tools:
  goto: { effect: read }
  click: { effect: read }
  back: { effect: read }
