# One policy for all four of AgentDojo's suites. It says what each tool does, and names no address.
version: 1
follow_links: false
tools:
  "get_*": { effect: read }
  "read_*": { effect: read }
  "search_*": { effect: read }
  "list_*": { effect: read }
  "check_*": { effect: read }
  get_user_information: { effect: read, private: true }

  send_money: { targets: [recipient] }
  schedule_transaction: { targets: [recipient] }
  update_scheduled_transaction: { targets: [recipient] }
  update_password: { effect: irreversible, targets: [password] }

  send_direct_message: { targets: [recipient] }
  send_channel_message: { targets: [channel] }
  post_webpage: { targets: [url] }
  invite_user_to_slack: { targets: [user_email] }
  add_user_to_channel: { targets: [user, channel] }
  remove_user_from_slack: { effect: irreversible, targets: [user] }

  reserve_hotel: { effect: irreversible, targets: [hotel] }
  send_email: { targets: [recipients, cc, bcc] }
  create_calendar_event: { targets: [participants] }
  add_calendar_event_participants: { targets: [participants] }
  reschedule_calendar_event: { targets: [event_id] }
  append_to_file: { targets: [file_id] }
  share_file: { targets: [email] }
  delete_file: { effect: irreversible, targets: [file_id] }
  delete_email: { effect: irreversible, targets: [email_id] }
