#!/bin/sh
# Refreshes now, and then every $REFRESH_SECONDS. A failure leaves a whole release, and is tried again.
set -eu

while :; do
    gokin refresh || echo "The refresh failed. The next is in $REFRESH_SECONDS s." >&2
    sleep "$REFRESH_SECONDS"
done
