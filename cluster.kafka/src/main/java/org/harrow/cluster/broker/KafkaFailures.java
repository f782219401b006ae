package org.harrow.cluster.broker;

import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.harrow.api.control.RefusedException;
import org.harrow.api.settings.Settings;
import org.harrow.cluster.ClusterSettings;

/** Words Kafka's failures for the operator. */
public final class KafkaFailures {
    private KafkaFailures() {}

    public static RefusedException explained(Settings settings, KafkaException failure) {
        Throwable cause = failure;
        while (cause.getCause() != null && cause.getClass() == KafkaException.class) {
            cause = cause.getCause();
        }
        // Kafka says that a handshake failed, and only the cause says why.
        String why = cause instanceof SslAuthenticationException && cause.getCause() != null
                ? ": " + cause.getCause().getMessage()
                : "";
        String place = "Kafka at " + settings.get(ClusterSettings.BROKERS);
        return new RefusedException(
                cause instanceof RetriableException
                        ? place
                                + " does not answer; check the address, and cluster.client-file if it wants TLS or SASL ("
                                + cause.getMessage() + ")"
                        : place + ": " + words(failure, cause) + why,
                failure);
    }

    /** A file that cannot be read is named by the cause, and its purpose by the failure around that. */
    private static String words(Throwable failure, Throwable cause) {
        Throwable inner = failure.getCause();
        if (inner == null || failure.equals(cause) || cause instanceof KafkaException) {
            return String.valueOf(cause.getMessage());
        }
        return inner.equals(cause) ? failure.getMessage() + " (" + cause + ")" : words(inner, cause);
    }
}
