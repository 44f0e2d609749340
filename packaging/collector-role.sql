-- The collector's login for compose.yaml. `toolledger init` gives audit_writer its rights.
\getenv password COLLECTOR_PASSWORD
CREATE ROLE audit_writer;
CREATE ROLE collector LOGIN PASSWORD :'password' IN ROLE audit_writer;
