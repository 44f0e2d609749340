# An anti-money-laundering agent: its own aml.* attributes,
# and customers and accounts that an auditor can follow without learning who they are.
#
#   otelcol-audit --config production.yaml --config aml.yaml

processors:
  audit:
    attributes:
      aml.case.id: audit.case.id
      aml.run.id: audit.run.id
      aml.finding.ids: audit.finding.ids
      aml.analyst.id: user
      aml.tool.step: audit.step
      aml.tool.decision: audit.decision
      aml.tool.decision_reason: audit.decision.reason
      aml.tool.approver: audit.approver.id
      aml.tool.arguments: arguments
      aml.tool.result: result
    tools:
      require_approval: [file_sar, freeze_account]
    redaction:
      # Any spelling, at any depth: customer_id also covers customerId and aml.customer.id.
      keys:
        customer_id: customer
        counterparty_id: customer
        account_id: account
      # The same ids where no key names them, as in a narrative. Put your own formats here.
      patterns:
        - {kind: customer, regexp: '\bC-\d{4,}\b'}
        - {kind: account, regexp: '\bACC-\d{4,}\b'}
