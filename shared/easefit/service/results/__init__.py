"""What the widget and the advice have done for a store: counting it, and adding it up."""
