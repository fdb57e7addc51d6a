# CalDAV: book a room for a day, and cancel a booking. Run against Radicale.
#
#   CALDAV_URL       where the rooms' calendars lie, such as https://dav.example.com/countersign
#   CALDAV_USER
#   CALDAV_PASSWORD
#
# A booking is named after its day, so the server itself refuses a second one made through the bot.
# Events that calendar programs add have other names, and are not seen.
format: 1
tenant: acme

slack:
  botToken: ${SLACK_BOT_TOKEN}
  signingSecret: ${SLACK_SIGNING_SECRET}

channels:
  ops: { slack: C0OPS }

people:
  mia: { name: Mia Sommer, slack: U0MIA, groups: [staff] }
  lena: { name: Lena Ortiz, slack: U0LENA, groups: [staff, facilities] }
  omar: { name: Omar Haddad, slack: U0OMAR, groups: [staff, ops] }

reconciliation: { channel: ops, resolvers: [ops] }

targets:
  calendar:
    adapter: http
    baseUrl: ${CALDAV_URL}
    auth:
      basic:
        username: ${CALDAV_USER}
        password: ${CALDAV_PASSWORD}

tools:
  book_room:
    description: Book a room for a whole day.
    title: Book the {{ input.room }} on {{ input.day }}
    target: calendar
    input:
      room: &room { type: string, enum: [auditorium, workshop] }
      day: { type: string, format: date }
      purpose: { type: string, minLength: 1, maxLength: 200 }
    resource: '{{ input.room }}/{{ input.day }}'
    read: &booking
      request: GET /{{ input.room }}/{{ input.day }}.ics
      format: text
    missing: [404]
    require:
      - that: current == null
        otherwise: The room is already booked on that day.
    show:
      - { label: Purpose, to: '{{ input.purpose }}' }
    write:
      request: PUT /{{ input.room }}/{{ input.day }}.ics
      headers: { Content-Type: text/calendar; charset=utf-8 }
      text: |
        BEGIN:VCALENDAR
        VERSION:2.0
        PRODID:-//Countersign//Rooms//EN
        BEGIN:VEVENT
        UID:{{ operation.id }}
        DTSTAMP:19700101T000000Z
        DTSTART;VALUE=DATE:{{ input.day.split("-").join() }}
        SUMMARY:{{ input.purpose }} ({{ requester.id }})
        END:VEVENT
        END:VCALENDAR
      condition: absent # If-None-Match: *
    verify:
      that: after != null && after.contains("\nUID:" + operation.id)
    reconcile:
      read: *booking
      applied: found != null && found.contains("\nUID:" + operation.id)
      settleAfter: 2m
    undo:
      tool: cancel_booking
      with: { room: '{{ input.room }}', day: '{{ input.day }}' }

  # Without `reliesOn` the ETag itself is approved, so any edit of the booking calls for a new approval.
  cancel_booking:
    description: Cancel the booking of a room.
    title: Cancel the booking of the {{ input.room }} on {{ input.day }}
    target: calendar
    input:
      room: *room
      day: { type: string, format: date }
    resource: '{{ input.room }}/{{ input.day }}'
    read: *booking
    missing: [404]
    require:
      - that: current != null
        otherwise: The room is not booked on that day.
    show:
      - label: Booking
        # Long lines are folded, so they are joined before the summary is cut out.
        from: '{{ current.split("\r\n ").join().split("\nSUMMARY:")[1].split("\r\n")[0] }}'
        to: null
    write:
      request: DELETE /{{ input.room }}/{{ input.day }}.ics
      condition: etag # If-Match
      accepted: response.status in [200, 204] # Radicale answers in XML
    verify:
      that: after == null

policy:
  - name: staff-may-ask
    tools: [book_room, cancel_booking]
    allow: [staff]

  - name: facilities-approve
    tools: [book_room, cancel_booking]
    approval: { from: [facilities] }
