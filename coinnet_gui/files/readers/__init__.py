"""From a file to a `Dataset`, in steps that know nothing of each other's formats.

bytes → Grid (cells as text) → Frame (named columns) → Plan (shape and roles) → Dataset
"""
