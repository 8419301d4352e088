"""Lists of hashtags that convey an emotion."""
