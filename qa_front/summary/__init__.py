"""What a log of messages asks: its shares and topics, and the messages most worth labelling."""
