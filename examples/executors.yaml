# Every sender signs in, over TLS. Records from the tool server are attested; what an
# agent says of itself is self_reported.
#
#   htpasswd -cB senders.htpasswd refund-server
#   htpasswd -B senders.htpasswd support-agent
#   otelcol-audit --config production.yaml --config executors.yaml
#
# With the oidc extension in place of basicauth, set sender_attribute: subject.

extensions:
  basicauth:
    htpasswd: {file: senders.htpasswd}

receivers:
  otlp:
    protocols:
      grpc:
        tls: {cert_file: tls/collector.crt, key_file: tls/collector.key}
        auth: {authenticator: basicauth}
      http:
        tls: {cert_file: tls/collector.crt, key_file: tls/collector.key}
        auth: {authenticator: basicauth}

processors:
  audit:
    sender_attribute: username
    executors: [refund-server]
    tools:
      require_approval: [refund]

service:
  extensions: [file_storage, basicauth]
