; How a program starts, and memory, files, keys and interrupts.
%include "report.inc"
start:  note ax, bx, cx, dx, si, di, bp, sp, cs, ds, es, ss
        pushf
        pop ax
        note ax, word [0], word [2], word [0x80]
        ask 0x10, 0x0003
        ask 0x21, 0x3000
        note ax

        ask 0x21, 0x4800, 0x1000
        noteFlag c
        note ax
        ask 0x21, 0x4A00, 0x1000
        noteFlag c
        ask 0x21, 0x4800, 0x1000
        note ax
        mov es, ax
        ask 0x21, 0x4800, 0x0FA0
        note ax
        ask 0x21, 0x4900
        noteFlag c
        ask 0x21, 0x4800, 0x0800
        note ax
        ask 0x21, 0x4800, 0xFFFF
        noteFlag c
        note ax, bx

        ask 0x21, 0x3D00, 0, 0, missing
        noteFlag c
        note ax
        ask 0x21, 0x3D00, 0, 0, present
        noteFlag c
        mov bp, ax
        ask 0x21, 0x4202, bp, -1, -4
        note bp, ax, dx
        ask 0x21, 0x3F00, bp, 10, buffer
        note ax, word [buffer], word [buffer + 2]
        ask 0x21, 0x3E00, bp
        ask 0x21, 0x3F00, bp, 1, buffer
        noteFlag c
        note ax

        ; No BIOS has a call of this number.
        ask 0x1A, 0xA012, 3, 4, 5
        note ax, bx, cx, dx

        ask 0x16, 0x0100
        noteFlag z
        ask 0x16, 0x0500, 0, 0x4BE0
        ask 0x16, 0x0500, 0, 0x48E0
        ask 0x16, 0x0500, 0, 0x5000
        ask 0x16, 0x0500, 0, 0x1E61
        ask 0x16, 0x0100
        noteFlag z
        note ax
        ask 0x16, 0x0000
        note ax
        ask 0x16, 0x1000
        note ax
%rep 3
        ask 0x21, 0x0B00
        note ax
        ask 0x21, 0x0800
        note ax
%endrep
        ask 0x21, 0x0600, 0, 0, 0xFF
        noteFlag z

        ; The timer at 16 times its speed, with every 16th tick passed on to the BIOS.
        ask 0x21, 0x3508
        mov [old], bx
        mov [old + 2], es
        ask 0x21, 0x251C, 0, 0, userTick
        hlt
        cli
        mov word [userTicks], 0
        ask 0x21, 0x2508, 0, 0, tick
        mov al, 0x36
        out 0x43, al
        mov al, 0
        out 0x40, al
        mov al, 0x10
        out 0x40, al
        ask 0x1A, 0
        mov si, dx
        sti
.wait:  cmp word [ticks], 50
        jb .wait
        ask 0x1A, 0
        sub dx, si
        note dx, word [userTicks]

        ; 70 retraces come in a second, so 14 take about 58 of those ticks.
        mov dx, 0x3DA
        call retrace
        mov word [ticks], 0
        mov cx, 14
.frame: call retrace
        loop .frame
        mov ax, [ticks]
        shr ax, 2
        note ax

        mov word [ticks], 0
        ask 0x15, 0x8600, 0, 1, 0x0000
        mov ax, [ticks]
        add ax, 2
        shr ax, 3
        note ax

        ask 0x21, 0x2500, 0, 0, divideError
        mov bl, 0
.divide: div bl
        lds dx, [old]
        mov ax, 0x2508
        int 0x21
        jmp report

retrace: in al, dx
        test al, 8
        jnz retrace
.start: in al, dx
        test al, 8
        jz .start
        ret

tick:   inc word [cs:ticks]
        test word [cs:ticks], 15
        jz .bios
        push ax
        mov al, 0x20
        out 0x20, al
        pop ax
        iret
.bios:  jmp far [cs:old]

userTick: inc word [cs:userTicks]
        iret

divideError: pop ax
        note ax
        add ax, 2
        push ax
        iret

missing: db 'none.dat', 0
present: db 'levels\one.dat', 0
buffer: times 10 db 0
old:    dd 0
ticks:  dw 0
userTicks: dw 0
