"""From a reading to a label and a form: features, the linear model, the encoder and the rules."""
