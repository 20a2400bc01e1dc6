"""Discord messages: panels, posts, the answers to taps, and the courier that delivers the outbox."""
