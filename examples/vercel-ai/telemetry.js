// Ordinary OpenTelemetry set-up: nothing here knows of Toolledger.
// Spans go to http://localhost:4318, or to OTEL_EXPORTER_OTLP_ENDPOINT.
import { OpenTelemetry } from '@ai-sdk/otel';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { BatchSpanProcessor, NodeTracerProvider } from '@opentelemetry/sdk-trace-node';
import { registerTelemetry } from 'ai';

const provider = new NodeTracerProvider({ spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter())] });
provider.register();
registerTelemetry(new OpenTelemetry({ runtimeContext: true }));
process.once('beforeExit', () => provider.shutdown());
