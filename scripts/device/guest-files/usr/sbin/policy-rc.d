#!/bin/sh
# No package starts a service in the chroot.
exit 101
