rules:
  - pattern: ".*"
