"""The working for linear predictions, which several stages share.

w are a rule's weights, z the terms that they multiply, f its line's value and V its gain matrix.
"""
