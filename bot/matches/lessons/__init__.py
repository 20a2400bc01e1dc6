"""The lessons of /airship learn: what each asks, and playing one."""
