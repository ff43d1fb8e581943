// Every file of this target sees the shared fixtures.
@_exported import MediaTestSupport
